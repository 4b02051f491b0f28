"""The package's metadata is in setup.cfg."""

from setuptools import setup
from setuptools.command.sdist import sdist


class WholeSource(sdist):
    """A source package with the manual and all the tests, which setuptools would leave out."""

    def make_distribution(self) -> None:
        for line in ("graft docs", "graft tests", "global-exclude *.pyc"):
            self.filelist.process_template_line(line)
        super().make_distribution()


setup(cmdclass={"sdist": WholeSource})
