"""Players joining over SSH: a server that checks who they are, and a process of its own for each."""

import warnings

# asyncssh imports old algorithms that its cryptography library warns of; users can do nothing about that.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
