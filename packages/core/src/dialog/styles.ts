// The notes are here, since a minifier would keep comments inside the text.
// - Sizes are in px and em, since pages often change the root font size that rem follows.
// - Phones hide the scrollbar, so the content has a shade that shows that more follows.
// - A detail clips its overflow, so that stacked accents cannot paint over another row.
export const styles = `
:host { display: contents !important; color-scheme: light dark; }
dialog {
  all: initial;
  color-scheme: inherit;
  --text: var(--toolmount-text, light-dark(#181b22, #f1f3f7));
  --muted: var(--toolmount-muted, light-dark(#565d6d, #a9b0bf));
  --border: var(--toolmount-border, light-dark(#dcdfe6, #3a404d));
  --accent: var(--toolmount-accent, light-dark(#2f4fd8, #9db2ff));
  --background: var(--toolmount-background, light-dark(#fff, #1d2028));
  --radius: var(--toolmount-radius, 16px);
  position: fixed; inset: 0; margin: auto;
  display: flex; flex-direction: column; box-sizing: border-box;
  width: min(29em, 100% - 24px); height: fit-content; max-height: min(44em, 100% - 24px);
  overflow: hidden; overflow-wrap: anywhere;
  border: 1px solid var(--border); border-radius: var(--radius);
  background: var(--background); color: var(--text);
  box-shadow: 0 24px 64px #0005;
  font: medium/1.45 var(--toolmount-font, system-ui, sans-serif);
}
dialog::backdrop { background: var(--toolmount-backdrop, #0b0d1499); }
[part=notice] {
  display: flex; align-items: center; gap: .6em; margin: 0; padding: 1.5em 1.7em .6em;
  color: var(--accent); font-size: .875em; font-weight: 600;
}
[part=notice]::before {
  content: ''; flex: none; width: 1.1em; height: 1.1em; background: currentColor;
  clip-path: polygon(50% 0, 63% 37%, 100% 50%, 63% 63%, 50% 100%, 37% 63%, 0 50%, 37% 37%);
}
[part=content] {
  padding: 0 1.5em 1.25em; overflow-y: auto; overscroll-behavior: contain; scrollbar-width: thin;
  background:
    linear-gradient(transparent, var(--background) 40%) bottom / 100% 4em no-repeat local,
    linear-gradient(transparent, color-mix(in srgb, var(--accent) 35%, transparent))
      bottom / 100% 2em no-repeat;
}
[part=content]:focus-visible { outline-offset: -2px; }
h2 { margin: 0; font-size: 1.25em; font-weight: 650; line-height: 1.3; }
[part=retry] {
  margin: .8em 0 0; padding: .65em .9em; border-radius: calc(var(--radius) * .6);
  background: color-mix(in srgb, var(--toolmount-warning, #f5a300) 25%, transparent);
  font-size: .9375em; font-weight: 550;
}
dl { margin: 1em 0 0; border: 1px solid var(--border); border-radius: calc(var(--radius) * .6); }
dl > div {
  display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 2fr); gap: 1em;
  padding: .65em .9em; font-size: .9375em;
  overflow: clip;
}
dl > div + div { border-top: 1px solid var(--border); }
bdi:not(:only-child) { display: block; }
dt { color: var(--muted); }
dd { margin: 0; font-weight: 550; white-space: pre-wrap; }
h3, summary { margin: 1.15em 0 0; color: var(--muted); font-size: .875em; font-weight: 600; }
h3 { display: flex; align-items: center; gap: .5em; }
[part=count] { padding: 0 .5em; border-radius: 1em; background: var(--border); color: var(--text); }
h3 + dl { margin-top: .4em; }
[part=change] dd { display: flex; flex-wrap: wrap; gap: .2em .4em; align-content: start; }
[part=before], [part=after] { position: relative; display: flex; gap: .4em; min-width: 0; }
[part=before], [part=gap], [part=note] { color: var(--muted); font-weight: 400; }
[part=before] + [part=after]::before { content: '\\2192' / ''; color: var(--muted); }
[part=before] + [part=after]:dir(rtl)::before { content: '\\2190' / ''; }
dl > .long { grid-template-columns: minmax(0, 1fr); gap: .3em; }
.long dd { flex-direction: column; flex-wrap: nowrap; gap: .5em; font-weight: 400; }
.long dd > div { padding-inline-start: .7em; border-inline-start: 3px solid var(--tint); }
.long dd > div[part]::before { display: none; }
[dir=auto] { flex: 1; }
[part=before] { --tint: var(--toolmount-removed, #e5484d); }
[part=after] { --tint: var(--toolmount-added, #1fa35c); }
del, ins {
  padding: .05em .2em; border-radius: .25em; color: var(--text);
  background: color-mix(in srgb, var(--tint) 22%, transparent);
  box-decoration-break: clone;
}
del { text-decoration-color: color-mix(in srgb, var(--text) 55%, transparent); }
ins { text-decoration: none; font-weight: 600; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
summary { width: fit-content; margin-top: .7em; padding-block: .45em; cursor: pointer; }
pre {
  margin: 0; padding: .7em .9em; border-radius: calc(var(--radius) * .6); overflow: clip;
  background: color-mix(in srgb, var(--text) 5%, transparent);
  font: .8125em/1.45 ui-monospace, monospace; white-space: pre-wrap;
}
[part=actions] {
  display: flex; justify-content: flex-end; gap: .6em; padding: 1em 1.5em;
  border-top: 1px solid var(--border); background: color-mix(in srgb, var(--text) 3%, transparent);
}
button {
  min-width: 6.5em; min-height: 44px; max-height: 5.4em; padding: .5em 1.1em; overflow: hidden;
  border: 1px solid var(--border); border-radius: calc(var(--radius) * .6);
  background: none; color: inherit; font: inherit; font-weight: 600; cursor: pointer;
}
[part~=cancel] { flex: none; max-width: 50%; }
[part~=confirm] {
  border-color: transparent; background: var(--accent);
  color: var(--toolmount-accent-text, light-dark(#fff, #11141c));
}
button:hover { box-shadow: inset 0 0 0 6em color-mix(in srgb, var(--text) 8%, transparent); }
:focus-visible:not(dialog) { outline: 2px solid var(--accent); }
button:focus-visible { outline-offset: 2px; }
[data-opening] button { pointer-events: none; }
@media (max-width: 480px) {
  dialog { margin-bottom: 12px; }
  [part~=button] { flex: 1 1 auto; }
  dl > div { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); }
}
@media (max-height: 280px) {
  dialog { font-size: 12px; line-height: 1.25; max-height: calc(100% - 4px); margin: auto; }
  [part=notice], [part=retry], [part=actions], dl > div { padding-block: .25em; }
  [part=content] { padding-bottom: .5em; }
  dl, [part=retry] { margin-top: .4em; }
  button { min-height: 24px; padding-block: .25em; }
}
@media (forced-colors: active) {
  ins { text-decoration: underline; }
}
@media (prefers-reduced-motion: no-preference) {
  dialog::backdrop { animation: appear .2s; }
}
@keyframes appear { from { opacity: 0; } }
`
