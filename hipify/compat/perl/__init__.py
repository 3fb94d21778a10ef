"""hipify-perl's command line."""
