"""Who may read and write a file, so that its replacement and its history are open to exactly them.

Access is held as a POSIX access control list, of which plain permission bits are the simplest case. Linux
keeps one in an extended attribute: a version, then a tag, permissions and id for each entry (see acl(5)).
"""

import errno
import os
import stat
import struct
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from rules.model.records import replace

_ATTRIBUTE, _VERSION, _ENTRY = "system.posix_acl_access", struct.pack("<I", 2), struct.Struct("<HHI")
_OWNER, _USER, _OWNING_GROUP, _GROUP, _MASK, _OTHERS = 1, 2, 4, 8, 16, 32
_NO_ID = 0xFFFFFFFF
_READ, _WRITE, _SEARCH = 4, 2, 1

Rights = dict[int, int]  # by the id of a user or group


class Access(Struct, frozen=True):
    """A file's owner and group, and the read, write and search bits that each user and group has on it."""

    uid: int
    gid: int
    users: Rights  # the owner among them
    groups: Rights  # the owning group among them
    others: int

    @classmethod
    def of(cls, path: Path) -> "Access":
        """Return the access that a file has now, from its permission bits and its access control list."""
        status, entries = path.stat(), _read_acl(path)
        by_tag = {tag: rights for tag, rights, _ in entries}
        mask = by_tag.get(_MASK, 7)
        users = {id: rights & mask for tag, rights, id in entries if tag == _USER}
        groups = {id: rights & mask for tag, rights, id in entries if tag == _GROUP}
        # With a list, the group's bits hold its mask and not the group's own rights.
        own_group = by_tag.get(_OWNING_GROUP, status.st_mode >> 3) & mask
        users[status.st_uid] = status.st_mode >> 6 & 7
        groups[status.st_gid] = groups.get(status.st_gid, 0) | own_group
        return cls(status.st_uid, status.st_gid, users, groups, status.st_mode & 7)

    @classmethod
    def private(cls, folder: Path) -> "Access":
        """Return the access for a file that only the owner of this folder may read and write."""
        status = folder.stat()
        return cls(status.st_uid, status.st_gid, {status.st_uid: _READ | _WRITE}, {status.st_gid: 0}, 0)

    def for_history(self) -> "Access":
        """Return the same access, with the owner able to read and write.

        Otherwise the history of a campaign that was once read-only would stay stuck.
        """
        return replace(self, users=self.users | {self.uid: self.users[self.uid] | _READ | _WRITE})

    def for_folder(self) -> "Access":
        """Return the same access for a folder, which whoever may read may also search."""

        def searchable(rights: int) -> int:
            """Return the rights with the search bit set to match the read bit."""
            return rights | _SEARCH if rights & _READ else rights & ~_SEARCH

        users = {id: searchable(rights) for id, rights in self.users.items()}
        groups = {id: searchable(rights) for id, rights in self.groups.items()}
        return replace(self, users=users, groups=groups, others=searchable(self.others))

    def give(self, path: Path) -> None:
        """Give a file these rights, and this owner and group if that is allowed.

        Raises `PermissionError` if the file is someone else's.
        """
        status = path.stat()
        if status.st_uid != self.uid:
            with suppress(PermissionError):  # only root may give a file away
                os.chown(path, self.uid, -1)
        if status.st_gid != self.gid:
            with suppress(PermissionError):
                os.chown(path, -1, self.gid)
        found = Access.of(path)
        wanted = self._adapted_to(found.uid, found.gid)
        if wanted != found:
            wanted.write(path)

    def _adapted_to(self, uid: int, gid: int) -> "Access":
        """Return the same rights for a file that has another owner or group, as when a co-GM saves."""
        users, groups = dict(self.users), dict(self.groups)
        if uid != self.uid:
            users[uid] = self._rights_of(uid)
            # Name the old owner only if need be, so that taking them out of the group still shuts them out.
            if not users[self.uid] & ~self._shared_rights(self.uid):
                del users[self.uid]
        groups.setdefault(gid, self.others)
        return Access(uid, gid, users, groups, self.others)

    def _rights_of(self, uid: int) -> int:
        """Return a user's rights: their own if they are named, or else those that they share."""
        return self.users.get(uid, self._shared_rights(uid))

    def _shared_rights(self, uid: int) -> int:
        """Return the rights that a user has through their best group, or else as anyone else."""
        theirs = [self.groups[gid] for gid in _groups_of(uid) if gid in self.groups]
        return max(theirs, default=self.others)

    def write(self, path: Path) -> None:
        """Set these rights on a file, as an access control list or, failing that, as permission bits."""
        owner, group = self.users[self.uid], self.groups[self.gid]
        named = [(_USER, rights, id) for id, rights in self.users.items() if id != self.uid]
        named += [(_GROUP, rights, id) for id, rights in self.groups.items() if id != self.gid]
        entries = [(_OWNER, owner, _NO_ID), (_OWNING_GROUP, group, _NO_ID), (_OTHERS, self.others, _NO_ID)]
        if named:
            mask = group
            for _, rights, _id in named:
                mask |= rights
            entries += [*named, (_MASK, mask, _NO_ID)]
        if not _write_acl(path, entries):
            special = stat.S_IMODE(path.stat().st_mode) & ~0o777
            path.chmod(special | owner << 6 | group << 3 | self.others)


def _groups_of(uid: int) -> list[int]:
    """Return the ids of the groups that a user is in. An unknown user is in none."""
    if uid == os.geteuid():
        return [os.getegid(), *os.getgroups()]
    import pwd  # only a campaign shared between users needs it

    try:
        user = pwd.getpwuid(uid)
    except KeyError:
        return []
    return os.getgrouplist(user.pw_name, user.pw_gid)


def _read_acl(path: Path) -> list[tuple[int, int, int]]:
    """Return the tag, rights and id of each entry in a file's access control list, if it has one."""
    try:
        return list(_ENTRY.iter_unpack(os.getxattr(path, _ATTRIBUTE)[len(_VERSION) :]))
    except (OSError, AttributeError):  # it has none, or the system has no such thing
        return []


def _write_acl(path: Path, entries: list[tuple[int, int, int]]) -> bool:
    """Set a file's access control list, and return whether the system supports one.

    With no named entries it just sets the bits, and takes away any list that the folder handed down.
    """
    in_order = sorted(entries, key=lambda entry: (entry[0], entry[2]))
    try:
        os.setxattr(path, _ATTRIBUTE, _VERSION + b"".join(_ENTRY.pack(*entry) for entry in in_order))
    except AttributeError:
        return False
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return False
    return True
