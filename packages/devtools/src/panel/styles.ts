import type { Place } from '../Inspector.js'

// The page's media queries do not see the panel, so beside it the page must still fit a desktop layout.
const WIDE = '(min-width: 1280px)'

/** With no `initial`, the panel takes half of the window. */
export const SIZE_LIMITS = {
  width: { initial: 380, least: 340, mostPercent: 60 },
  height: { initial: undefined, least: 140, mostPercent: 90 },
}

const WIDTH = 'var(--toolmount-devtools-right)'
const HEIGHT = 'var(--toolmount-devtools-bottom)'

/** While the panel is open the page makes room for it, so that no part of the page is hidden. */
export const pageStyles = ({
  width = SIZE_LIMITS.width.initial,
  height,
}: Pick<Place, 'width' | 'height'>): string => `
@media screen {
  html { scroll-padding-bottom: ${HEIGHT} !important; }
  @media ${WIDE} {
    html {
      --toolmount-devtools-right: min(${width}px, ${SIZE_LIMITS.width.mostPercent}vw);
      width: auto !important; margin-right: ${WIDTH} !important;
    }
  }
  @media not ${WIDE} {
    html { --toolmount-devtools-bottom: min(${height ? `${height}px` : '50dvh'}, ${SIZE_LIMITS.height.mostPercent}dvh); }
    html::after { content: ''; display: block; height: ${HEIGHT}; }
  }
}
`

// Sizes are in px, since pages often change the root font size that rem follows.
export const styles = `
:host { all: initial !important; display: contents !important; }
aside, #offer {
  color-scheme: light dark;
  --back: light-dark(#fff, #171a21); --sunk: light-dark(#f5f6f9, #20242d);
  --text: light-dark(#181b22, #f1f3f7); --muted: light-dark(#565d6d, #a9b0bf);
  --line: light-dark(#e0e3ea, #333946); --edge: light-dark(#8b92a1, #6f7788);
  --accent: light-dark(#2f4fd8, #9db2ff); --good: light-dark(#12693c, #74d9a1);
  --warn: light-dark(#854d00, #f3c06b); --bad: light-dark(#b01f35, #ff9eaa);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  position: fixed; z-index: 2147483000; right: 12px; bottom: 12px; direction: ltr; pointer-events: none;
  color: var(--text); font: 13px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
:is(#view, .row, [role=tab]):focus-visible { outline-offset: -2px; }
code, pre, .code { font-family: var(--mono); font-size: 12.5px; }
h2, h3, h4 { font-size: inherit; font-weight: 650; }
ul { padding: 0; list-style: none; }
.muted, .hint, .kind, .summary, .heading > span, .pager, dt { color: var(--muted); }

button {
  min-height: 30px; padding: 0 12px; border: 1px solid var(--line); border-radius: 7px;
  background: var(--back); color: var(--text); font: inherit; font-weight: 550; cursor: pointer;
}
button:hover { background: var(--sunk); }
button[aria-disabled=true] { opacity: .5; cursor: default; }
button.primary { min-width: 88px; border-color: transparent; background: var(--accent); color: var(--back); }
.icon { display: grid; place-items: center; flex: none; width: 32px; padding: 0; border: 0; }
.icon::before, .logo { content: ''; flex: none; width: 12px; height: 12px; forced-color-adjust: none; }
.icon::before {
  background: var(--muted);
  clip-path: polygon(10% 0, 50% 40%, 90% 0, 100% 10%, 60% 50%, 100% 90%, 90% 100%, 50% 60%, 10% 100%, 0 90%, 40% 50%, 0 10%);
}
.back::before { clip-path: polygon(65% 0, 76% 11%, 37% 50%, 76% 89%, 65% 100%, 15% 50%); }
.logo {
  width: 15px; height: 15px; background: var(--accent);
  clip-path: polygon(50% 0, 63% 37%, 100% 50%, 63% 63%, 50% 100%, 37% 63%, 0 50%, 37% 37%);
}
#launcher, .panel { pointer-events: auto; touch-action: manipulation; }
#launcher, h2 { display: flex; align-items: center; gap: 7px; }
#launcher { min-height: 38px; padding: 0 15px 0 12px; border-radius: 19px; box-shadow: 0 3px 14px #0003; }

.panel {
  right: 0; bottom: 0; left: 0; height: ${HEIGHT}; display: flex; flex-direction: column;
  padding-top: 10px; border-top: 1px solid var(--line); background: var(--back); box-shadow: 0 0 24px #0002;
}
.resizer { position: absolute; display: grid; place-items: center; touch-action: none; user-select: none; }
.resizer::before { content: ''; border-radius: 2px; background: var(--edge); }
.resizer:is(:hover, :focus-visible)::before { background: var(--accent); }
.resizer.height { top: 0; right: 0; left: 0; height: 14px; cursor: ns-resize; }
.resizer.height::before { width: 40px; height: 4px; }
.resizer.width { display: none; top: 0; bottom: 0; left: 0; width: 10px; cursor: ew-resize; }
.resizer.width::before { width: 4px; height: 40px; }
#offer { inset: 12px 12px auto auto; max-width: calc(100vw - 24px); box-shadow: 0 3px 14px #0003; pointer-events: auto; }
.bar { display: flex; align-items: center; gap: 4px; padding: 0 8px 0 16px; border-bottom: 1px solid var(--line); }
h2 { margin-right: auto; white-space: nowrap; overflow: hidden; }
[role=tablist] { display: flex; flex: none; }
[role=tab] { height: 44px; padding: 0 8px; border: 0; border-bottom: 2px solid transparent; border-radius: 0; color: var(--muted); }
[role=tab][aria-selected=true] { border-color: var(--accent); color: var(--text); }
#view { flex: 1; padding: 14px 16px 20px; overflow: hidden auto; overscroll-behavior: contain; scroll-padding: 12px; }
#view, form, section, .fields, .values { display: grid; grid-template-columns: 100%; align-content: start; gap: 8px; }
#view { grid-auto-rows: max-content; gap: 14px; }
.heading, .title, .actions, .pager { display: flex; align-items: center; gap: 8px; }
.heading > :first-child, .pager > :first-child, #title { margin-right: auto; }
.title { margin: -4px 0 -8px -10px; gap: 2px; }
#title code { font-size: 14.5px; }
#title:focus { outline: 0; }

.read { --tone: var(--good); } .draft { --tone: var(--accent); } .commit { --tone: var(--warn); }
.good { --tone: var(--good); } .bad { --tone: var(--bad); }
.dot::before {
  content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 7px;
  border-radius: 50%; background: var(--tone, var(--edge));
}
.badge {
  flex: none; padding: 1px 8px; border-radius: 10px; font-size: 11.5px; font-weight: 600;
  color: var(--tone, var(--muted)); background: color-mix(in srgb, var(--tone, var(--muted)) 11%, var(--back));
}
h4 .badge { margin-left: 4px; }
.note { padding: 7px 10px; border-radius: 7px; background: color-mix(in srgb, var(--warn) 11%, var(--back)); }
.empty { padding: 22px 12px; border: 1px dashed var(--line); border-radius: 9px; color: var(--muted); text-align: center; }

.rows { border: 1px solid var(--line); border-radius: 9px; overflow: clip; }
.rows > li + li { border-top: 1px solid var(--line); }
.row {
  display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 1px 8px; width: 100%;
  padding: 8px 11px; border: 0; border-radius: 0; font-weight: 400; text-align: left;
}
.row code { font-weight: 600; }
.row > button { grid-area: 1 / 2 / 3; }
.summary { grid-column: 1 / -1; font-size: 12.5px; }
.row > button + .summary { grid-column: 1; }
button .summary { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
.finding { display: grid; gap: 3px; justify-items: start; padding: 9px 11px; }
.finding code { margin-right: 6px; font-weight: 600; }
.warn { --tone: var(--warn); }
.values { padding: 4px 11px 11px; gap: 6px; }
pre { max-height: 260px; padding: 9px 11px; overflow: auto; border-radius: 7px; background: var(--sunk); font-size: 12px; white-space: pre-wrap; }
.json { position: relative; }
.json pre { min-height: 38px; padding-left: 22px; }
section > .json pre { max-height: none; }
.line { position: relative; display: block; padding-left: calc(var(--indent) + 2ch); text-indent: calc(-2ch - var(--indent)); }
.line:first-child { padding-right: 60px; }
.key { color: var(--accent); } .string { color: var(--good); } .number { color: var(--warn); } .literal { color: var(--bad); }
.json .fold {
  position: absolute; top: 0; left: calc(var(--indent) - 18px); display: grid; place-items: center;
  width: 18px; height: 18px; min-height: 0; padding: 0; border: 0; background: none;
}
.fold::before { content: ''; width: 8px; height: 8px; background: var(--muted); clip-path: polygon(0 15%, 100% 15%, 50% 90%); forced-color-adjust: none; }
.fold[aria-expanded=false]::before { rotate: -90deg; }
.json .copy { position: absolute; top: 4px; right: 10px; min-height: 24px; padding: 0 8px; color: var(--muted); font-size: 11.5px; }
.metrics { display: grid; grid-template-columns: repeat(12, 1fr); gap: 6px; }
.metrics div { grid-column: span 3; padding: 7px 0 5px 9px; border-radius: 7px; background: var(--sunk); }
.metrics div:nth-child(n + 5) { grid-column: span 4; }
.metrics.limits { grid-template-columns: 1fr 1fr 1.5fr; }
.metrics.limits div { grid-column: auto; }
.limits dd { color: var(--tone, inherit); }
.limits small { color: var(--muted); font-size: 11px; font-weight: 400; white-space: nowrap; }
dt { font-size: 11px; white-space: nowrap; }
dd { font-size: 15px; font-weight: 650; font-variant-numeric: tabular-nums; }
.codes { display: flex; flex-wrap: wrap; gap: 5px; }

input, select, textarea {
  display: block; width: 100%; min-height: 32px; padding: 5px 9px; border: 1px solid var(--edge);
  border-radius: 7px; background: var(--back); color: inherit; font: inherit;
}
textarea { min-height: 64px; max-height: 260px; field-sizing: content; resize: vertical; }
::placeholder { color: var(--muted); }
.field { display: grid; gap: 3px; }
label code, legend code { font-weight: 600; }
.kind, .hint { font-size: 12px; }
.hint:empty { display: none; }
fieldset { padding: 6px 10px 10px; border: 1px solid var(--line); border-radius: 9px; }
legend { padding: 0 4px; }
fieldset > button { justify-self: start; }
.item { display: grid; grid-template-columns: 1fr auto; align-items: end; gap: 4px; }
.switch { display: flex; flex: none; padding: 2px; border-radius: 8px; background: var(--sunk); }
.switch button { min-height: 24px; border-color: transparent; background: none; color: var(--muted); font-size: 12px; }
.switch [aria-pressed=true] { border-color: var(--line); background: var(--back); color: var(--text); }
.actions { margin-top: 4px; }
.reset { margin-left: auto; border-color: transparent; color: var(--muted); }
.answer { display: grid; grid-template-columns: 1fr auto; align-items: center; column-gap: 8px; }
.answer > div:last-child:not(.heading) { grid-column: 1 / -1; margin-top: 8px; }
.answer h4 { white-space: nowrap; }
.answer .heading { min-width: auto; }
.next { border-color: var(--accent); color: var(--accent); }

@media ${WIDE} {
  .panel { top: 0; left: auto; width: ${WIDTH}; height: auto; padding-top: 0; border-top: 0; border-left: 1px solid var(--line); box-shadow: none; }
  .resizer.height { display: none; }
  .resizer.width { display: grid; }
}
@media (max-width: 600px) { #launcher { width: 40px; height: 40px; padding: 0; justify-content: center; gap: 0; font-size: 0; } }
@media (max-width: 350px) { h2 { font-size: 0; } }
@media (pointer: coarse) {
  /* Under 16px, iOS zooms the page when a control takes the focus. */
  input, select, textarea, textarea.code { min-height: 40px; font-size: 16px; }
  button { min-height: 40px; }
  .switch button { min-height: 32px; }
  .icon { width: 40px; }
}
@media print { aside { display: none !important; } }
`
