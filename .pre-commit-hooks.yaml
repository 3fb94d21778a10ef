# Both hooks look at the whole tree, since a change to one file can change the translation of another.
- id: hipify-check
  name: hipify check
  description: "Fail when the committed HIP is not the translation of the CUDA. Set args to [SRC, GOLDEN]."
  entry: hipify check
  language: python
  pass_filenames: false
  always_run: true

- id: hipify-scan
  name: hipify scan
  description: "Fail on CUDA that does not port. Set args to [SRC, --strict] or [SRC, --baseline, FILE]."
  entry: hipify scan
  args: [., --strict]
  language: python
  pass_filenames: false
  always_run: true
