"""A command for the user to type."""

import os
import shlex
import subprocess


def command_line(*arguments: str) -> str:
    """`spadille` with these arguments, started the way that this process was, and quoted for the shell."""
    words = [*(["uv", "run"] if "UV" in os.environ else []), "spadille", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
