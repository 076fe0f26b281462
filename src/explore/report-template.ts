// The explorer's page. report.ts says what `it` holds.

const group = (title: string, count: string, body: string): string =>
  `<details class="group" open><summary><h2>${title}</h2> <span class="pill count"><%= ${count} %></span></summary>\n${body}\n</details>`;

const FINDINGS = `<div class="card"><% for (const finding of it.summary.findings) { %>
<div class="entry failed"><div class="body spaced">
<p class="message"><code class="tinted"><%= finding.kind %></code> <%= finding.message %></p>
<pre class="box">gabs test "<%= finding.file %>"</pre>
<p class="note"><%= it.counted(finding.steps, 'step') %>. <%= finding.reproduced ? 'It showed again in a fresh launch.' : 'It has not shown again.' %></p>
</div></div>
<% } %></div>`;

const GOAL = `<div class="card"><div class="entry <%= it.goal.reached ? 'passed' : 'warned' %>"><div class="body spaced">
<p><code class="tinted"><%= it.goal.code %></code></p>
<p><%= it.goal.verdict %></p>
</div></div></div>`;

const SCREENS = `<div class="tiles"><% for (const { title, note, image } of it.screens) { %>
<figure class="card"><% if (image) { %><img loading="lazy" alt="" src="<%= it.dataUrl(image) %>"><% } else { %><p class="note blank">No picture</p><% } %>
<figcaption><b><%= title %></b><p class="note"><%= note %></p></figcaption></figure>
<% } %></div>`;

const MAPS = `<div class="columns"><% for (const { title, note, viewBox, cells } of it.maps) { %>
<figure class="card map"><svg role="img" aria-label="<%= note %>" viewBox="<%= viewBox %>"><% for (const { x, y, opacity } of cells) { %><rect x="<%= x %>" y="<%= y %>" width="0.92" height="0.92" opacity="<%= opacity %>"/><% } %></svg>
<figcaption><b><%= title %></b><p class="note"><%= note %> A stronger colour means more visits.</p></figcaption></figure>
<% } %></div>`;

const NEVER_RUN = `<div class="card"><% for (const { file, functions } of it.neverRun.files) { %>
<div class="entry"><div class="body spaced"><b><%= file %></b>
<p class="functions"><% for (const { name, line } of functions) { %><span><code><%= name %></code> <span class="note">line <%= line %></span></span><% } %></p>
</div></div>
<% } %></div>
<% if (it.neverRun.more > 0) { %><p class="note"><%= it.neverRun.more %> more are not listed.</p><% } %>`;

export const TEMPLATE = `<header>
<h1>Exploring <%= it.game %>: <span class="<%= it.status %>"><%= it.headline %></span></h1>
<% for (const fact of it.facts) { %><p><%= fact %></p>
<% } for (const warning of it.summary.warnings ?? []) { %><p class="warned tinted"><%= warning %></p>
<% } %><p class="note">With --seed <%= it.summary.seed %>.</p>
</header>
<% const { lines = 0, hit = 0 } = it.summary.coverage ?? {}; if (lines > 0) { %>
<div class="bar"><% if (hit > 0) { %><i class="passed" style="flex: <%= hit %>"></i><% } if (hit < lines) { %><i class="skipped" style="flex: <%= lines - hit %>"></i><% } %></div>
<% } if (it.goal) { %>${GOAL}
<% } if (it.summary.findings.length > 0) { %>${group('Findings', 'it.summary.findings.length', FINDINGS)}
<% } if (it.screens.length > 0) { %>${group('Screens reached', 'it.screens.length', SCREENS)}
<% } if (it.maps.length > 0) { %>${group('Where the player has been', 'it.maps.length', MAPS)}
<% } if (it.neverRun?.count > 0) { %>${group('Functions never run', 'it.neverRun.count', NEVER_RUN)}
<% } %>`;

export const STYLE = `
.spaced { gap: 6px; padding-top: 12px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(46%, 15rem), 1fr)); gap: 12px; }
.tiles img, .blank { width: 100%; aspect-ratio: 16 / 10; background: var(--raised); object-fit: contain; }
.blank { display: grid; place-content: center; }
figure.card figcaption { padding: 8px 12px 10px; }
.tiles b { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.map svg { display: block; width: 100%; height: 260px; fill: var(--accent); }
.functions { display: flex; flex-wrap: wrap; gap: 2px 18px; }
`;
