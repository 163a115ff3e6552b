/** The look of an exported page. */
export const STYLE = `
:root { color-scheme: light dark; --soft: light-dark(#5f666d, #9ba1a8); --well: light-dark(#f3f4f2, #25282b);
  --line: light-dark(#dfe1de, #34383c); --accent: light-dark(#23704a, #6fcf9b);
  background: light-dark(#fff, #1a1c1e); color: light-dark(#1d2023, #dcdfe2); scrollbar-color: var(--line) transparent; }
body { display: grid; grid-template-columns: minmax(0, 21rem) minmax(0, 50rem); justify-content: center; gap: 0 3rem;
  margin: 2rem; font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
header { grid-column: 1 / -1; }
header h1 { margin: 0; font-size: 1.3rem; line-height: 1.35; }
nav { position: sticky; top: 0; align-self: start; max-height: 100vh; overflow: auto; font-size: 13px; }
nav h2, h2[id] { margin: 2rem 0 0.5rem; color: var(--soft); font-size: 12px; text-transform: uppercase; }
nav li { margin-bottom: 0.8rem; }
nav a, nav p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; margin: 0; overflow: hidden; }
nav a { color: inherit; font-weight: 600; }
nav a:hover { color: var(--accent); }
nav code { display: block; font-size: 11.5px; }
nav p, nav code, nav li::marker, summary::marker, .soft, summary { color: var(--soft); }
a { color: var(--accent); text-decoration: none; }
code, pre, summary { font: 12.5px/1.5 ui-monospace, monospace; }
pre { margin: 0.3rem 0 0.6rem; padding: 0.7rem; border: 1px solid var(--line); border-radius: 6px; background: var(--well); white-space: pre-wrap; }
summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
.call summary { color: inherit; }
details { margin: 0.2rem 0; }
.result { margin-left: 1rem; }
main :is(h1, h2, h3):not([id]) { font-size: 1.05rem; }
blockquote { margin-left: 0; padding-left: 1rem; border-left: 3px solid var(--line); color: var(--soft); }
hr { border: 0; border-top: 1px solid var(--line); }
table { border-collapse: collapse; }
.prompt { padding: 0.1rem 1rem; border-left: 3px solid var(--accent); border-radius: 6px; background: var(--well); }
.failed, .failed summary { color: light-dark(#b3261e, #f2918a); }
td, th { padding: 0.2rem 0.6rem; border-bottom: 1px solid var(--line); text-align: left; }
@media (max-width: 60rem) { body { display: block; margin: 1rem; } nav { position: static; max-height: none; } }
`;
