"""Read C++ text: the lexer, directives, `#if` regions, scopes and the region parser."""
