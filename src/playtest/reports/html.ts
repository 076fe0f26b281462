import { toJson } from '../../base/json.ts';
import type { SuiteReport } from '../results.ts';
import { render } from './templates.ts';
import { asText, repeatsText, seconds, summaryText, viewCommand } from './text.ts';

// One file with no script and no outside resource, so it can be opened straight from a CI artifact.

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --passed: #1f9d55; --failed: #e0443e; --flaky: #c98a00; --skipped: #888; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0; }
h3 { font-size: .75rem; text-transform: uppercase; letter-spacing: .05em; opacity: .7; margin: .8rem 0 .2rem; }
pre { background: var(--soft); border-radius: 6px; padding: .5rem .7rem; margin: 0; max-height: 22rem; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
pre, code { font: 13px/1.45 ui-monospace, monospace; }
img { max-width: 100%; border-radius: 6px; margin-top: .6rem; }
summary { display: flex; gap: .7rem; align-items: baseline; cursor: pointer; padding: .4rem .9rem; }
summary:hover { background: var(--soft); }
.title { flex: 1; overflow-wrap: anywhere; }
.note { opacity: .65; font-size: .85rem; }
.status { color: var(--status); font-size: .75rem; font-weight: 700; text-transform: uppercase; min-width: 4rem; }
.passed { --status: var(--passed); } .failed { --status: var(--failed); } .flaky { --status: var(--flaky); } .skipped { --status: var(--skipped); }
.scenario { border: 1px solid var(--line); border-left: 4px solid var(--status); border-radius: 8px; margin-top: 1rem; }
.scenario > summary { padding-block: .7rem; } .scenario > summary .title { font-weight: 600; }
.step, .failure, .warnings { border-top: 1px solid var(--line); }
.body, .failure, .warnings { padding: .1rem .9rem .9rem; }
.failure { background: #e0443e12; } .failure p { margin: .7rem 0 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.film { display: flex; gap: .4rem; overflow-x: auto; padding: .6rem .9rem; background: #16181d; color: #c9ccd3; }
.film figure { margin: 0; flex: none; } .film img { display: block; height: 90px; max-width: none; margin: 0; border-radius: 3px; }
.film figcaption { font-size: .72rem; width: 0; min-width: 100%; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.warnings { background: #c98a0012; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 0 .8rem; } .pictures img { margin: 0; max-height: 26rem; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 0 .8rem; }`;

const TEMPLATE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>GABS playtests: <%= it.summary %></title>
<style>${STYLE}</style>
</head>
<body>
<h1><%= it.summary %></h1>
<div class="note">GABS playtests, <%= it.finishedAt %>, <%= it.seconds(it.durationMs) %><%= it.interrupted ? ', interrupted' : '' %></div>
<% for (const scenario of it.scenarios) { const failure = scenario.failure; %>
<details class="scenario <%= scenario.status %>" <%= failure || it.failed === 0 || scenario.warnings ? 'open' : '' %>>
<summary><span class="status"><%= scenario.status %></span><span class="title"><%= scenario.name %></span>
<span class="note"><%= [scenario.file, it.repeatsText(scenario), scenario.skipReason ?? it.seconds(scenario.durationMs)].filter(Boolean).join(' · ') %></span></summary>
<% if (scenario.film) { %>
<div class="film" tabindex="0" aria-label="Film strip"><% for (const { image, atMs, title } of scenario.film) { %><figure><img alt="<%= title %>" src="data:<%= image.mimeType %>;base64,<%= image.data %>"><figcaption><b><%= it.seconds(atMs) %></b> <%= title %></figcaption></figure><% } %></div>
<% } if (failure) { %>
<div class="failure">
<p><code><%= failure.file %>:<%= failure.line %></code> <b><%= failure.code %></b><br><%= failure.message %></p>
<% if (failure.film) { %>
<h3>The seconds before</h3><img alt="A film of the seconds before the failure" src="data:<%= failure.film.mimeType %>;base64,<%= failure.film.data %>">
<% } if (failure.pictures) { %>
<div class="pictures"><% for (const { label, image } of failure.pictures.filter(({ image }) => image)) { %><div><h3><%= label %></h3><img alt="<%= label %>" src="data:<%= image.mimeType %>;base64,<%= image.data %>"></div><% } %></div>
<% } if (failure.expected !== undefined || failure.actual !== undefined) { %>
<div class="pair"><div><h3>Expected</h3><pre><%= it.pretty(failure.expected ?? 'success') %></pre></div><div><h3>Actual</h3><pre><%= it.pretty(failure.actual ?? null) %></pre></div></div>
<% } if (failure.exitCode !== undefined || failure.signal) { %>
<h3>Exit</h3><pre><%= failure.signal ?? 'code ' + failure.exitCode %></pre>
<% } if (failure.lastEvents.length > 0) { %>
<h3>Last events</h3><pre><%= it.eventLines(failure.lastEvents) %></pre>
<% } if (failure.outputTail) { %>
<h3>End of the log</h3><pre><%= failure.outputTail %></pre>
<% } if (failure.traces) { %>
<h3>Trace</h3><pre><%= failure.traces.map(it.viewCommand).join('\\n') %></pre>
<% } %>
</div>
<% } if (scenario.warnings) { %>
<div class="warnings"><h3>Warnings</h3><pre><%= scenario.warnings.join('\\n') %></pre></div>
<% } for (const step of scenario.steps) { %>
<details class="step <%= step.status %>" <%= step.status === 'failed' || step.images || step.warnings ? 'open' : '' %>>
<summary><span class="status"><%= step.status %></span><code class="title"><%= step.title %></code><span class="note"><%= step.teardown ? 'teardown · ' : '' %>line <%= step.line %> · <%= step.durationMs %> ms</span></summary>
<div class="body">
<% if (step.result !== undefined) { %>
<h3>Result</h3><pre><%= it.pretty(step.result) %></pre>
<% } if (step.warnings) { %>
<h3>Warnings</h3><pre><%= step.warnings.join('\\n') %></pre>
<% } if (step.events) { %>
<h3>Events<%= step.moreEvents ? ', after ' + step.moreEvents + ' not shown' : '' %></h3><pre><%= it.eventLines(step.events) %></pre>
<% } for (const image of step.images ?? []) { %>
<img alt="Screenshot" src="data:<%= image.mimeType %>;base64,<%= image.data %>">
<% } %>
</div>
</details>
<% } %>
</details>
<% } %>
</body>
</html>
`;

export function htmlReport(report: SuiteReport): string {
  return render(TEMPLATE, {
    ...report,
    scenarios: report.scenarios.toSorted((a, b) => Number(!a.failure) - Number(!b.failure)),
    summary: summaryText(report),
    finishedAt: new Date().toUTCString(),
    seconds,
    repeatsText,
    viewCommand,
    pretty: (value: unknown): string => (typeof value === 'string' ? value : toJson(value, 2)),
    eventLines: (events: { channel: string; payload: unknown }[]): string =>
      events.map(({ channel, payload }) => `${channel} ${asText(payload)}`).join('\n'),
  });
}
