#include <algorithm>
using namespace std;
float smaller(float a, float b) { return min(a, b); }
