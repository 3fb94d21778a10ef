// Translated code includes this, but takes its groups from hipify's headers.
