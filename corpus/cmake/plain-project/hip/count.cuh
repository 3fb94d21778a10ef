constexpr int step = STEP;
