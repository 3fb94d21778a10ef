// The project's own header of this name must not stop the search for NCCL's.
#pragma once
