#!/usr/bin/env node
// Kept to syntax that old Nodes parse, so that they reach the message.
const [major, minor] = process.versions.node.split('.').map(Number);

if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`coppice: Node 22.19 or later is needed, as for Pi. This is Node ${process.versions.node}.`);
  process.exit(1);
}
const { createRequire, enableCompileCache } = process.getBuiltinModule('node:module');
enableCompileCache();
createRequire(import.meta.url)('../out/main/cli.cjs');
