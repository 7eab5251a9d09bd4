#!/usr/bin/env python
from mangala_site.cli import main

if __name__ == "__main__":
    main()
