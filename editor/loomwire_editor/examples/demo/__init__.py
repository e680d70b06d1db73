"""What the demo server serves: made-up services for the flows, and pages for whoever tries them."""
