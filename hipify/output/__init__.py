"""Write translations. Every command and front end does it through `writer.locked`."""
