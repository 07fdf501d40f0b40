"""Taking out of a student's code the calls that would install a package."""

import ast
import re

_INSTALL = re.compile(r"\b(pip3?|conda|mamba)\b.*\binstall\b")
# Of subprocess, os, pip and IPython's %run.
_RUN_A_COMMAND = {
    *("run", "call", "check_call", "check_output", "Popen", "getoutput", "getstatusoutput"),
    *("system", "popen", "main", "run_line_magic"),
}


class WithoutInstalls(ast.NodeTransformer):
    """Replaces each call such as `os.system("pip install x")` with None."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Replace a call that runs an install command with None."""
        match node.func:
            case ast.Attribute(attr=name) | ast.Name(id=name) if name in _RUN_A_COMMAND:
                if _INSTALL.search(ast.unparse(node)):
                    return ast.copy_location(ast.Constant(None), node)
        return self.generic_visit(node)
