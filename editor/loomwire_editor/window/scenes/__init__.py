"""The window's views, dialogs and messages on sample data: for translators' pictures, sweeps and screenshots."""
