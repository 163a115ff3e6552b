appId: dev.coppice.app
productName: Coppice
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: release
files:
  - out/{main,preload,renderer}/**
  - resources/**
  - '!**/node_modules/!(better-sqlite3){,/**}'
  - '!node_modules/better-sqlite3/{deps,src}/**'
# Electron is a dependency so that Pi installs it, and electron-builder refuses to see it among them.
extraMetadata:
  dependencies: null
extraResources:
  - { from: out, to: licenses, filter: '**/*LICENSES.md' }
  - { from: LICENSE, to: licenses/LICENSE }
# better-sqlite3 ships Node-API builds for every platform.
npmRebuild: false
asarUnpack:
  - '**/*.node'
electronFuses:
  runAsNode: false
  enableCookieEncryption: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: jsonl
    name: Pi session
    mimeType: application/jsonl
    role: Viewer
    rank: Alternate
mac:
  category: public.app-category.developer-tools
  hardenedRuntime: true
  target:
    - target: dmg
      arch: [arm64, x64]
win:
  target: nsis
nsis:
  # File associations need it.
  perMachine: true
appImage:
  # The default is --no-sandbox.
  executableArgs: []
linux:
  target: [AppImage, deb]
  executableName: coppice-app
  syncDesktopName: true
  category: Development
  maintainer: The Coppice maintainers
  synopsis: Browse and compress Pi sessions
  desktop:
    entry:
      Keywords: pi;agent;session;context;
