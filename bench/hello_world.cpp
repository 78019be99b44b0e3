// The least that a dynamically linked C++ program costs to start.
#include <iostream>

int main() { std::cout << "hello\n"; }
