"""Translate whole trees: find the files, relate them, plan, and write. The only code that writes.

`plan.make_plan` and `results.results` translate in memory. `mirror.mirror` and `in_place.rewrite` write.
Nothing here imports the engine until a file needs it, so a rerun with nothing changed never does.
"""
