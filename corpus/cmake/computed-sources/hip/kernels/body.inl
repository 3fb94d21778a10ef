x[0] += table[1];
