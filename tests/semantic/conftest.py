from tests.report.commands import hipify as hipify
