#pragma once

#include <string_view>

namespace opgate::detail::reporting {

/// The graph's part of a report, for the script to fill.
inline constexpr std::string_view html_viewer = R"html(<div class=viewer>
<div class=tools><input type=search placeholder="Search by type, name, #index or rule" aria-label="Search the operators">
<output></output></div>
<canvas class=strip height=1 title="Every operator, in the order in which they run"></canvas>
<div class=graph><div class=rows></div></div>
<div class=detail hidden aria-live=polite></div>
<noscript>The graph needs JavaScript.</noscript></div>)html";

inline constexpr std::string_view html_style = R"css(
:root { color-scheme: light dark; --paper: #fff; --card: #f5f6f8; --ink: #1c2128; --faint: #5d6773; --rule: #d5dae0;
  --good: #0b7a6b; --warning: #a85c00; --bad: #c62839; --plain: #5d6773; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #14171c; --card: #1d222a; --ink: #e3e8ee; --faint: #98a3b0; --rule: #39424e;
    --good: #3cc5b0; --warning: #f0a53c; --bad: #ff7582; --plain: #98a3b0; } }
.good { --tone: var(--good); } .warning { --tone: var(--warning); }
.bad { --tone: var(--bad); } .plain { --tone: var(--plain); }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 16px; max-width: 1400px; background: var(--paper); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 18px; margin: 0 0 8px; }
summary { cursor: pointer; }
summary h1 { display: inline; }
.report { margin-bottom: 10px; }
dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 3px 14px; margin: 8px 0; }
dt { color: var(--tone); font-weight: 600; }
dd { margin: 0; }
.table { overflow-x: auto; margin-bottom: 20px; }
table { border-collapse: collapse; white-space: nowrap; }
th, td { padding: 3px 12px 3px 0; border-bottom: 1px solid var(--rule); text-align: left; }
.number { text-align: right; }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 16px; align-items: start;
  margin-top: 14px; }
.causes:empty { display: none; }
.causes:empty + .viewer { grid-column: 1 / -1; }
.cause, .detail { padding: 8px 12px; background: var(--card); border-left: 4px solid var(--tone); border-radius: 4px; }
.cause { margin-bottom: 10px; }
.cause summary { font-weight: 600; }
.subject { margin: 6px 0; font: 12px/1.5 ui-monospace, monospace; color: var(--faint); white-space: pre-wrap; }
button, input { font: inherit; color: inherit; background: var(--paper); border: 1px solid var(--rule);
  border-radius: 4px; padding: 3px 10px; }
button { cursor: pointer; }
.viewer { position: sticky; top: 8px; }
.tools { display: flex; gap: 10px; align-items: center; }
.tools input { flex: 1; min-width: 0; padding: 6px 10px; }
output { color: var(--faint); white-space: nowrap; }
.strip { display: block; width: 100%; height: 14px; margin: 8px 0; border-radius: 3px; cursor: pointer;
  image-rendering: pixelated; }
.graph { max-height: 56vh; overflow-y: auto; border: 1px solid var(--rule); border-radius: 4px; }
.rows { position: relative; }
.row { position: absolute; left: 0; width: 100%; height: 26px; display: flex; gap: 8px; align-items: center;
  padding: 0 8px 0 0; border: 0; border-left: 4px solid var(--tone); border-radius: 0; white-space: nowrap;
  overflow: hidden; text-align: left; background: color-mix(in srgb, var(--tone) 9%, var(--paper)); }
button.row:hover, .row.chosen { background: color-mix(in srgb, var(--tone) 26%, var(--paper)); }
.row > * { flex: none; }
.row b { color: var(--tone); }
.row .id, .row .name, .row .shapes { color: var(--faint); font-size: 12px; }
.row .name { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; }
.band { font-size: 11px; letter-spacing: .06em; text-transform: uppercase; border-top: 1px solid var(--tone); }
.row path { fill: none; stroke: var(--faint); stroke-width: 1.3; }
.row circle { fill: var(--tone); }
.detail { margin-top: 10px; max-height: 30vh; overflow-y: auto; }
.detail button { float: right; }
@media (max-width: 820px) {
  body { padding: 10px; }
  .columns { grid-template-columns: minmax(0, 1fr); }
  .viewer { position: static; }
  dl { display: block; }
  dd { margin-bottom: 5px; }
  .row { gap: 5px; font-size: 12px; }
  .row .shapes { display: none; }
  .row.chosen { scroll-margin-bottom: 46vh; }
  .viewer:has(.detail:not([hidden])) { padding-bottom: 45vh; }
  .detail { position: fixed; inset: auto 0 0; max-height: 45vh; z-index: 1; box-shadow: 0 -2px 12px #0006; } }
)css";

}  // namespace opgate::detail::reporting
