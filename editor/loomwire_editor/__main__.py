import sys

from loomwire_editor.launch import main

sys.exit(main())
