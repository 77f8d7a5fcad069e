"""The runtime in other languages: `mmtree.h` for C and C++, `mmtree.js` for browsers and Node."""
