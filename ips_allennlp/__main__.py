import sys

from ips_allennlp.cli import main

if __name__ == "__main__":
    sys.exit(main())
