import sys

from spacy_noisy_command import main

sys.exit(main())
