"""What starts runs by itself: schedules, watched folders and webhooks."""
