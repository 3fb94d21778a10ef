from hipify import engine
from hipify.facts import FileContext
from hipify.settings import Settings


def translate(text, path="a.cpp", *, reverse=False, context=None, **settings):
    data = text.encode() if isinstance(text, str) else text
    facts = FileContext(path, reverse=reverse, **{"support_dir": "hipify_support", **(context or {})})
    return engine.translate(data, facts, Settings(**settings))


def output(text, path="a.cpp", **options):
    return translate(text, path, **options).data.decode()


def reports(text, path="a.cpp", **options):
    return [(d.line, d.severity, d.code) for d in translate(text, path, **options).diagnostics]
