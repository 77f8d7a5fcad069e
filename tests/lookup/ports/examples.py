"""The examples of a page. A block's first line names its file, and comments give what it prints."""

import re
import shlex

from tests.commands import mmtree
from tests.manual import page


class Examples:
    def __init__(self, name):
        self.page = page(name)
        blocks = re.findall(r"^```\w+\n((?://|#) (\S+)\n.*?)^```", self.page, re.S | re.M)
        self.files = {name: text for text, name in blocks}
        assert len(self.files) == len(re.findall("^```(c|cpp|js|ts|py|python)$", self.page, re.M))

    def write(self, folder):
        """Fills `folder` with the examples, and the files that the page's commands write."""
        for name, text in self.files.items():
            (folder / name).write_text(text)
        for command in set(re.findall(r"^\$ mmtree (.* -o .*)", self.page, re.M)):
            assert mmtree(shlex.split(command), folder).returncode == 0
        return folder

    def printed(self, name):
        lines = re.findall(r"  (?://|#) (.*\n)", self.files[name])
        assert lines
        return "".join(lines)
