"""`python -m hipify`."""

from hipify.cli import main

if __name__ == "__main__":
    main()
