constexpr int most = 4;
