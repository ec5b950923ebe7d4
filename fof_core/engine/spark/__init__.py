"""The same two jobs on Spark. Import its modules only after `require_spark`."""

import importlib.util
import os
import shutil
from pathlib import Path

from fof_core.errors import UsageError


def require_spark() -> None:
    if importlib.util.find_spec("pyspark") is None:
        raise UsageError(
            'The Spark engine needs PySpark. In the project\'s folder, run: pip install ".[spark]"'
        )
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=Path(home, "bin") if home else None):
        where = "JAVA_HOME holds none" if home else "there is none on the PATH"
        raise UsageError(
            f"The Spark engine needs Java 17 or newer, and {where}. Install it, or set JAVA_HOME."
        )
