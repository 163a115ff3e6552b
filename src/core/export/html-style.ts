/** The look of an exported page. */
export const STYLE = `
:root { color-scheme: light dark; --soft: light-dark(#5f666d, #9ba1a8); --well: light-dark(#f3f4f2, #25282b);
  --accent: light-dark(#23704a, #6fcf9b); }
body { display: grid; grid-template-columns: minmax(0, 21rem) minmax(0, 50rem); justify-content: center; gap: 0 3rem;
  margin: 2rem; background: light-dark(#fff, #1a1c1e); font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
header { grid-column: 1 / -1; }
header h1 { margin: 0; font-size: 1.5rem; }
nav { position: sticky; top: 0; align-self: start; max-height: 100vh; overflow: auto; font-size: 13px; }
nav h2, h2[id] { margin: 2rem 0 0.5rem; color: var(--soft); font-size: 12px; text-transform: uppercase; }
nav li { margin-bottom: 0.8rem; }
nav a { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; font-weight: 600; }
nav p { margin: 0; }
nav p, nav li::marker, .soft, summary { color: var(--soft); }
a { color: var(--accent); text-decoration: none; }
code, pre, summary { font: 12.5px/1.5 ui-monospace, monospace; }
pre { padding: 0.7rem; border-radius: 6px; background: var(--well); white-space: pre-wrap; }
summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
.call summary { color: inherit; }
.result { margin: 0 0 0.3rem 1rem; }
.prompt { padding: 0.1rem 1rem; border-left: 3px solid var(--accent); border-radius: 6px; background: var(--well); }
.failed, .failed summary { color: light-dark(#b3261e, #f2918a); }
td, th { padding: 0.2rem 0.6rem; text-align: left; }
@media (max-width: 60rem) { body { display: block; margin: 1rem; } nav { position: static; max-height: none; } }
`;
