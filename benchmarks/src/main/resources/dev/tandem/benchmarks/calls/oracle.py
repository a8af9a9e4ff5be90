"""Asks Pyright's language server where each call leads. Usage: oracle.py LANGSERVER ROOT"""
import ast
import json
import pathlib
import subprocess
import sys
import urllib.parse

root = pathlib.Path(sys.argv[2])
server = subprocess.Popen([sys.argv[1], "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def ask(method, params):
    send({"id": 1, "method": method, "params": params})
    while True:
        length = int(server.stdout.readline().split(b":")[1])
        server.stdout.readline()
        message = json.loads(server.stdout.read(length))
        if "method" not in message:
            return message.get("result")
        if "id" in message:
            send({"id": message["id"], "result": None})


def declarations(path, name_node):
    """Each as a path, which is absolute if it is outside the project, a line and a column."""
    before = sources[path].splitlines()[name_node.end_lineno - 1][:name_node.end_col_offset].decode()
    position = {"line": name_node.end_lineno - 1, "character": len(before.encode("utf-16-le")) // 2 - 1}
    found = ask("textDocument/definition", {"textDocument": {"uri": (root / path).as_uri()}, "position": position})
    return [(urllib.parse.unquote(each["uri"]).removeprefix("file://").removeprefix(f"{root}/"),
             each["range"]["start"]["line"] + 1, each["range"]["start"]["character"]) for each in found or []]


def constructors(path, node):
    """Pyright leads a call of a class to the class. What runs is its constructor, or that of a base."""
    own = [(path, member.lineno) for member in node.body if getattr(member, "name", "") in ("__init__", "__new__")]
    bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
    return own or [place for base in bases for found in declarations(path, base) if found in classes
                   for place in constructors(found[0], classes[found])]


def answer(path, callee):
    found = declarations(path, callee)
    # After "draw = canvas.draw", a call of draw is a call of that method.
    found += [place for alias in found if alias in aliases for place in declarations(alias[0], aliases[alias])]
    inside = [place for place in found if place[0] in sources]
    if any(place in functions or place in classes for place in inside):
        verdict = "repository"
    else:
        verdict = "local" if inside else "outside" if found else "unknown"
    targets = [place[:2] for place in inside]
    targets += [target for place in inside if place in classes for target in constructors(place[0], classes[place])]
    name = callee.attr if isinstance(callee, ast.Attribute) else callee.id
    return {"kind": "call", "file": path, "line": callee.end_lineno, "name": name, "answer": verdict,
            "targets": [{"file": file, "line": line} for file, line in targets]}


def declared(kind, keyword):
    return {(path, node.lineno, node.col_offset + len(keyword)): node
            for path, tree in trees.items() for node in ast.walk(tree) if isinstance(node, kind)}


sources = {path: (root / path).read_bytes() for path in sys.stdin.read().split("\0") if path.endswith(".py")}
trees = {path: ast.parse(source) for path, source in sources.items()}
functions = declared(ast.FunctionDef, "def ") | declared(ast.AsyncFunctionDef, "async def ")
classes = declared(ast.ClassDef, "class ")
aliases = {place: node.value for place, node in declared(ast.Assign, "").items()
           if isinstance(node.value, (ast.Attribute, ast.Name))}

ask("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {},
                   "workspaceFolders": [{"uri": root.as_uri(), "name": root.name}]})
send({"method": "initialized", "params": {}})
send({"method": "workspace/didChangeConfiguration", "params": {"settings": {}}})
for path, source in sources.items():
    opened = {"uri": (root / path).as_uri(), "languageId": "python", "version": 1, "text": source.decode()}
    send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})
for path, tree in trees.items():
    for node in ast.walk(tree):
        # A decorator is called, with brackets or without.
        callees = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        for callee in callees:
            if isinstance(callee, (ast.Attribute, ast.Name)):
                print(json.dumps(answer(path, callee)))
server.kill()
