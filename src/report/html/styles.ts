import { Markup } from './markup.js';

export const STYLES = new Markup(`<style>
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #14171c); --card: light-dark(#fff, #1d2128);
  --ink: light-dark(#1b2028, #e4e8ee); --soft: light-dark(#586170, #9aa4b2); --line: light-dark(#dde1e7, #333a45);
  --critical: light-dark(#c0281e, #ff8177); --important: light-dark(#9a6100, #e9b44c);
  --suggestion: light-dark(#2563b8, #7ab0ff); --good: light-dark(#17743a, #6fd08c);
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 72rem; padding: 2rem 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; } h2 { margin: 2rem 0 .6rem; font-size: 1.15rem; }
p { margin: .3rem 0; } ol, ul { margin: .3rem 0; }
code, pre { font: 13px/1.45 ui-monospace, monospace; }
.lead { font-size: 1.15rem; margin-top: .8rem; } .soft, figcaption { color: var(--soft); } .good { color: var(--good); }
.critical, .reverted { --tone: var(--critical); } .important { --tone: var(--important); }
.suggestion { --tone: var(--suggestion); }
.charts { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); margin-top: 1.5rem; }
figure, .smell, .blocker { margin: 0 0 .5rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
figure, .blocker { padding: .8rem 1rem; } figure h2 { margin: 0; } .blocker { border-left: 4px solid var(--critical); }
svg { display: block; width: 100%; height: auto; font-size: 12px; }
svg text { fill: var(--soft); } svg .name { fill: var(--ink); pointer-events: none; } .grid { stroke: var(--line); }
.spot { fill: var(--tone); fill-opacity: .4; stroke: var(--tone); } a:hover .spot, a:focus .spot { fill-opacity: .9; }
.trend { fill: none; stroke: var(--suggestion); stroke-width: 2; } .point { fill: var(--suggestion); }
.key { color: var(--tone); white-space: nowrap; }
.smell > summary { display: flex; flex-wrap: wrap; gap: .2rem .7rem; align-items: baseline; padding: .55rem 1rem; cursor: pointer; }
.smell > summary::before { content: '▸'; color: var(--soft); } .smell[open] > summary::before { content: '▾'; }
.smell > div { padding: 0 1rem .8rem; } .smell:target { outline: 2px solid var(--suggestion); }
.tag { padding: 0 .5rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .8rem; }
.roi { margin-left: auto; color: var(--soft); font-variant-numeric: tabular-nums; }
pre { margin: .6rem 0 0; max-height: 32rem; overflow: auto; border: 1px solid var(--line); border-radius: 6px; tab-size: 4; }
pre > * { display: block; min-width: max-content; min-height: 1.45em; padding: 0 .6rem; text-decoration: none; }
ins { background: light-dark(#e3f7e8, #173524); } del { background: light-dark(#fde9e7, #42201e); }
figcaption { margin-top: .4rem; font-size: .9rem; }
@media (max-width: 30rem) { svg { font-size: 16px; } }
footer { margin-top: 2rem; font-size: .85rem; }
</style>`);
