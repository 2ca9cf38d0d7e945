#!/usr/bin/env python
from litproj.cli import main

if __name__ == "__main__":
    main()
