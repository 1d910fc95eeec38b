"""The server's own key, and players' public ones."""

import asyncssh

from rules.state.errors import NotUnderstood
from saves.disk.errors import FileProblem, explained
from saves.disk.files import write_new
from saves.disk.locks import locked
from saves.disk.reading import read_text
from saves.library.invitations import hosting_folder


def host_key() -> asyncssh.SSHKey:
    """The server's key. It is made on first use and then kept, so that players' clients know the host again."""
    path = hosting_folder() / "host_key"
    with locked(path), explained(f"Can't read {path}"):
        if not path.exists():
            write_new(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), private=True)
        try:
            return asyncssh.read_private_key(path)
        except asyncssh.KeyImportError:
            raise FileProblem(f"{path} is not a host key; delete it, and a new one will be made.") from None


def read_public_key(file: str) -> str:
    text = read_text(file, "key file")
    if "PRIVATE KEY" in text:
        raise NotUnderstood(f"{file} is a private key, which its owner must keep; ask him for the .pub file.")
    try:
        return key_text(asyncssh.import_public_key(text.strip()))
    except ValueError:
        raise NotUnderstood(f"{file} is not an SSH public key.") from None


def key_text(key: asyncssh.SSHKey) -> str:
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])
