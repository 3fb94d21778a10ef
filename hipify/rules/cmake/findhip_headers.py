"""FindHIP compiles every marked file that is not HEADER_FILE_ONLY by the time that it is called.

Before: hip_add_library(grid step.cu grid.h)
After: set_source_files_properties(grid.h PROPERTIES HEADER_FILE_ONLY ON)
"""

from hipify.cmake import Line, Phase, Project, Script, forward, sources, support_paths
from hipify.cmake.sources import AS_HEADER, SET, is_header

_MARK, _MARK_RENAMED = "hipify_mark_headers", "hipify_mark_renamed"


@forward(Phase.ADD)
def mark_headers(script: Script, project: Project) -> None:
    commands = script.named(*sources.FINDHIP_TARGETS)
    if not commands:
        return
    listing = sources.Listing(script)
    odd = _odd_headers(project) if script.is_directory_file else []
    for command in commands:
        args = sources.source_arguments(command)
        headers = [a.text for a in args if sources.is_one_file(a) and is_header(script, project, a.value)]
        headers += listing.among(odd, args)
        computed = [arg.text for arg in args if not sources.is_one_file(arg)]
        lines: list[Line] = [(SET, *dict.fromkeys(headers), *AS_HEADER)] if headers else []
        calls: list[Line] = [(_MARK, *computed)] * bool(computed)
        if project.context.renames:
            calls.insert(0, (_MARK_RENAMED, *(arg.text for arg in args)))
        if calls and project.context.support_dir is None:
            message = "headers in a computed list need hip_headers.cmake: translate the folder with -o"
            script.report(command, "cmake-support-missing", message)
            calls = []
        lines += calls
        previous = script.neighbour(command, -1)
        if lines and not (previous and (previous.line == lines[-1] or previous.name == _MARK_RENAMED)):
            if calls:
                support_paths.insert_with_include(script, project, command, "hip_headers.cmake", lines)
            else:
                script.insert_before(command, lines)
            script.report(command, "cmake-headers-marked", "headers among the sources are HEADER_FILE_ONLY")


def _odd_headers(project: Project) -> list[str]:
    """The files that only their use shows to be headers, such as a `.cu` that is only included."""
    context = project.context
    return sorted(
        context.renames.get(path, path)
        for path in context.included
        if context.roles.get(path) == "header" and not sources.has_header_extension(path)
    )
