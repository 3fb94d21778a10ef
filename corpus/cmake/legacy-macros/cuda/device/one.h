constexpr int one = FROM_HOST * FROM_LIST * FROM_OPTIONS;
