// The parts of the HTML report, from the inside out. html.ts says what `it` holds.

const box = (title: string, text: string): string =>
  `<div><h3>${title}</h3><pre class="box"><%= ${text} %></pre></div>`;
const image = (alt: string, value: string, more = ''): string =>
  `<img ${more} loading="lazy" alt="${alt}" src="<%= it.dataUrl(${value}) %>">`;

const PICTURES = `<% for (const { label, image } of pictures) { %>
<figure><h3><%= label %></h3>${image('<%= label %>', 'image')}</figure>
<% } %>`;

const FILM = `<figure><h3>The seconds before</h3>${image('A film of the seconds before the failure', 'failure.film')}</figure>`;

const FAILURE = `<% const pictures = (failure.pictures ?? []).filter(({ image }) => image); const isSnapshot = pictures.some(({ label }) => label === 'actual'); %>
<p class="message"><code class="tinted"><%= failure.code %></code> <%= failure.message %></p>
<% if (isSnapshot) { %>
<div class="compared">${PICTURES}</div>
<% } if (failure.film || (!isSnapshot && pictures.length > 0)) { %>
<div class="columns"><% if (failure.film) { %>${FILM}<% } if (!isSnapshot) { %>${PICTURES}<% } %></div>
<% } if (failure.expected !== undefined || failure.actual !== undefined) { %>
<div class="columns">${box('Expected', "it.pretty(failure.expected ?? 'success')")}${box('Actual', 'it.pretty(failure.actual ?? null)')}</div>
<% } if (failure.exitCode !== undefined || failure.signal) { %>
${box('Exit', "failure.signal ?? 'code ' + failure.exitCode")}
<% } if (failure.lastEvents.length > 0) { %>
${box('Last events', 'it.eventLines(failure.lastEvents)')}
<% } if (failure.outputTail) { %>
<div><h3>End of the log</h3><div class="box from-end"><pre><%= failure.outputTail %></pre></div></div>
<% } if (failure.traces) { %>
${box('Trace', "failure.traces.map(it.viewCommand).join('\\n')")}
<% } %>`;

const STEP = `<details class="step <%= step.status %>" <%= step.warnings || (step.images && !failure) ? 'open' : '' %>>
<summary><span class="pill"><%= step.status %></span><span class="words"><code><%= step.title %></code><span class="note"><%= step.teardown ? 'teardown · ' : '' %>line <%= step.line %> · <%= step.durationMs %> ms</span></span></summary>
<div class="body"><% if (step.result !== undefined) { %>
${box('Result', 'it.pretty(step.result)')}
<% } if (step.warnings) { %>
${box('Warnings', "step.warnings.join('\\n')")}
<% } if (step.events) { %>
${box("Events<%= step.moreEvents ? ', after ' + step.moreEvents + ' not shown' : '' %>", 'it.eventLines(step.events)')}
<% } for (const image of step.images ?? []) { %>
<figure>${image('Screenshot', 'image')}</figure>
<% } %></div>
</details>`;

/** To a browser that runs the script, the body is mere text until the script opens it. */
const SCENARIO = `<details class="entry" <%= failure && it.failures === 1 ? 'open' : '' %>>
<summary><span class="words"><b><%= scenario.name %></b>
<% if (cause) { %><span class="cause"><%= cause %></span><% } %>
<span class="note"><%= facts %></span></span>
<% if (thumbnail) { %>${image('', 'thumbnail', 'class="thumbnail"')}<% } %>
</summary>
<noscript><div class="body">
<% if (failure) { %>
${FAILURE}
<% } if (scenario.warnings) { %>
${box('Warnings', "scenario.warnings.join('\\n')")}
<% } if (scenario.film?.length) { %>
<div class="film" tabindex="0" aria-label="Film strip"><% for (const { image, atMs, title } of scenario.film) { %><figure>${image('<%= title %>', 'image')}<figcaption class="note"><%= it.seconds(atMs) %> <%= title %></figcaption></figure><% } %></div>
<% } if (scenario.steps.length > 0) { %>
<div class="card"><% for (const step of scenario.steps) { %>
${STEP}
<% } %></div>
<% } %>
</div></noscript>
</details>`;

export const TEMPLATE = `<header>
<h1><% for (const [index, { status, count }] of it.counts.entries()) { %><%= index > 0 ? ', ' : '' %><span class="<%= status %>"><%= count %>&nbsp;<%= status %></span><% } %></h1>
<p class="note"><%= it.facts %></p>
</header>
<div class="bar"><% for (const { status, count } of it.counts) { %><i class="<%= status %>" style="flex: <%= count %>"></i><% } %></div>
<div class="filter" hidden>
<input type="search" aria-label="Filter" placeholder="Filter by name, file or cause">
<div class="choices"><button value="" aria-pressed="true">All</button><% for (const { status } of it.counts) { %><button value="<%= status %>" aria-pressed="false"><%= it.titles[status] %></button><% } %></div>
</div>
<% for (const { classes, title, isOpen, entries } of it.groups) { %>
<details class="group <%= classes %>" <%= isOpen ? 'open' : '' %>>
<summary><h2><%= title %></h2> <span class="pill count"><%= entries.length %></span></summary>
<div class="card">
<% for (const { scenario, cause, facts, thumbnail } of entries) { const { failure } = scenario; %>
${SCENARIO}
<% } %>
</div>
</details>
<% } %>
<p class="note no-match" hidden>No scenario matches.</p>
`;
