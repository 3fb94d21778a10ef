"""What a toolkit folder's `bin/nvcc` runs. It starts faster than the whole command line."""

import sys

from hipify.compat.nvcc.run import main

sys.exit(main(sys.argv[1:]))
