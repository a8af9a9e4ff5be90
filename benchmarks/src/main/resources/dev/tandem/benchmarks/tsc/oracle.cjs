// Prints the TypeScript compiler's answer for every import and call in a repository, one JSON object a line.
// Usage: node oracle.cjs TYPESCRIPT_PACKAGE REPOSITORY < the repository's paths, separated by NUL
//
// An answer is "repository" (with its targets), "outside", "local" (a parameter or local variable with no named
// function behind it) or "unknown" (unresolved, or of type any).
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const ts = require(path.resolve(process.argv[2]));

const root = fs.realpathSync(process.argv[3]);
const paths = new Set(fs.readFileSync(0, 'utf8').split('\0').filter(Boolean));
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

// A package manager may copy a `file:` dependency into node_modules. The copy is known by its identical manifest.
const manifests = [...paths].filter((file) => file.endsWith('/package.json')).map((file) => [path.posix.dirname(file), read(file)]);
const originals = new Map();

function relative(file) {
  const inRoot = path.relative(root, file).split(path.sep).join('/');
  const [, installed, rest] = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)(\/.*)$/.exec(inRoot) ?? [];
  if (installed && !originals.has(installed)) {
    const manifest = fs.existsSync(path.join(root, installed, 'package.json')) && read(`${installed}/package.json`);
    const folders = manifests.filter(([, text]) => text === manifest).map(([folder]) => folder);
    // Of several, pnpm names the right one in the copy's path.
    originals.set(installed, folders.find((folder) => installed.includes(folder.replaceAll('/', '+'))) ?? folders[0]);
  }
  return originals.get(installed) && !paths.has(inRoot) ? originals.get(installed) + rest : inRoot;
}

const WITHOUT_CONFIG = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
  jsx: ts.JsxEmit.Preserve,
  resolveJsonModule: true,
};

const projects = new Map();

function project(configFile) {
  if (!projects.has(configFile)) {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
    const parsed = ts.getParsedCommandLineOfConfigFile(configFile, {}, host);
    projects.set(configFile, parsed && { ...parsed, members: new Set(parsed.fileNames) });
  }
  return projects.get(configFile);
}

/** The nearest project that lists the file, or else the nearest. */
function governing(file) {
  let nearest;
  for (let folder = path.dirname(file); folder.startsWith(root); folder = path.dirname(folder)) {
    for (const name of ['tsconfig.json', 'jsconfig.json']) {
      const own = paths.has(relative(path.join(folder, name))) && project(path.join(folder, name));
      if (!own) continue;
      const referenced = (own.projectReferences ?? []).map((to) => project(ts.resolveProjectReferencePath(to)));
      const listing = [own, ...referenced].find((candidate) => candidate?.members.has(file));
      if (listing) return listing;
      nearest ??= own;
    }
  }
  return nearest;
}

function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

function print(kind, node, name, answer, targets = []) {
  const file = relative(node.getSourceFile().fileName);
  console.log(JSON.stringify({ kind, file, line: lineOf(node), name, answer, targets }));
}

function printImport(program, literal) {
  const source = literal.getSourceFile();
  const mode = program.getModeForUsageLocation(source, literal);
  const { resolvedModule } = ts.resolveModuleName(
    literal.text, source.fileName, program.getCompilerOptions(), ts.sys, undefined, undefined, mode);
  const file = resolvedModule && relative(resolvedModule.resolvedFileName);
  if (paths.has(file)) print('import', literal, literal.text, 'repository', [{ file, line: 0 }]);
  else print('import', literal, literal.text, resolvedModule ? 'outside' : 'unknown');
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (!ts.isCallExpression(node)) return undefined;
  const loads = node.expression.kind === ts.SyntaxKind.ImportKeyword || node.expression.escapedText === 'require';
  return loads ? node.arguments[0] : undefined;
}

/** The last name of what is called, or nothing if that is an expression such as `f()()` or an HTML tag. */
function calleeName(node) {
  let callee;
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) callee = node.expression;
  else if (ts.isTaggedTemplateExpression(node)) callee = node.tag;
  else if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) callee = node.tagName;
  while (callee && (ts.isParenthesizedExpression(callee) || ts.isNonNullExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) return callee.name;
  return callee && (ts.isIdentifier(callee) || callee.kind === ts.SyntaxKind.SuperKeyword) ? callee : undefined;
}

function isLocalValue(declaration) {
  if (ts.isParameter(declaration)) return !ts.isParameterPropertyDeclaration(declaration, declaration.parent);
  if (!ts.isVariableDeclaration(declaration) && !ts.isBindingElement(declaration)) return false;
  return ts.findAncestor(declaration.parent, (above) => ts.isFunctionLike(above) || ts.isBlock(above)) !== undefined;
}

/** The nodes that name a signature's function: its own name, and that of the variable or property that holds it. */
function namesOfSignature(declaration) {
  if (ts.isConstructorDeclaration(declaration)) {
    return [declaration.getChildren().find((token) => token.kind === ts.SyntaxKind.ConstructorKeyword)];
  }
  const names = [ts.getNameOfDeclaration(declaration)];
  const holder = ts.findAncestor(declaration.parent, (above) =>
    !ts.isParenthesizedTypeNode(above) && !ts.isUnionTypeNode(above) && !ts.isParenthesizedExpression(above));
  const isType = ts.isFunctionTypeNode(declaration);
  if (isType && holder && (ts.isPropertySignature(holder) || ts.isPropertyDeclaration(holder))) names.push(holder.name);
  if (!isType && holder && (ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder))) names.push(holder.name);
  if (!names[0] && holder && ts.isExportAssignment(holder)) names.push(declaration);
  return names;
}

function printCall(checker, call, name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const declarations = symbol?.declarations ?? [];
  const signature = checker.getResolvedSignature(call)?.declaration;
  const named = [
    ...declarations.filter((found) => !isLocalValue(found)).map((found) => ts.getNameOfDeclaration(found) ?? found),
    ...(signature ? namesOfSignature(signature) : []),
  ].filter(Boolean);
  const targets = named
    .map((node) => ({ file: relative(node.getSourceFile().fileName), line: lineOf(node) }))
    .filter((target) => paths.has(target.file));
  const elsewhere = named.length > 0 ? 'outside' : declarations.length > 0 && signature ? 'local' : 'unknown';
  print('call', name, name.getText(), targets.length > 0 ? 'repository' : elsewhere, targets);
}

const filesByProject = new Map();
for (const file of [...paths].filter((candidate) => /\.[cm]?[jt]sx?$/.test(candidate))) {
  const owner = governing(path.join(root, file));
  filesByProject.set(owner, filesByProject.get(owner) ?? []).get(owner).push(path.join(root, file));
}

for (const [owner, files] of filesByProject) {
  const options = { ...(owner?.options ?? WITHOUT_CONFIG), allowJs: true, noEmit: true };
  const program = ts.createProgram([...new Set([...(owner?.fileNames ?? []), ...files])], options);
  const checker = program.getTypeChecker();
  const visit = (node) => {
    const specifier = specifierOf(node);
    const name = specifier ? undefined : calleeName(node);
    if (specifier && ts.isStringLiteralLike(specifier)) printImport(program, specifier);
    if (name) printCall(checker, node, name);
    ts.forEachChild(node, visit);
  };
  files.map((file) => program.getSourceFile(file)).filter(Boolean).forEach(visit);
}
