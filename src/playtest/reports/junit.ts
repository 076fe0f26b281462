import { relative, sep } from 'node:path';
import type { SuiteReport } from '../results.ts';
import { render } from './templates.ts';
import { failureText, repeatsText, warningLines } from './text.ts';

const TEMPLATE = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="<%= it.scenarios.length %>" failures="<%= it.failed %>" time="<%= it.durationMs / 1000 %>">
<testsuite name="gabs" tests="<%= it.scenarios.length %>" failures="<%= it.failed %>" errors="0" skipped="<%= it.skipped %>" time="<%= it.durationMs / 1000 %>">
<% for (const scenario of it.scenarios) { %>
<testcase name="<%= scenario.name %>" classname="<%= scenario.classname %>" file="<%= scenario.file %>" time="<%= scenario.durationMs / 1000 %>">
<% if (scenario.failedRuns > 0) { %>
<failure type="<%= scenario.failure.code %>" message="<%= scenario.message %>"><%= scenario.details %></failure>
<% } else if (scenario.failure) { %>
<flakyFailure type="<%= scenario.failure.code %>" message="<%= scenario.message %>"><stackTrace><%= scenario.details %></stackTrace></flakyFailure>
<% } else if (scenario.status === 'skipped') { %>
<skipped message="<%= scenario.skipReason ?? 'The run was interrupted.' %>"/>
<% } if (scenario.output) { %>
<system-out><%= scenario.output %></system-out>
<% } %>
</testcase>
<% } %>
</testsuite>
</testsuites>
`;

export function junitReport(report: SuiteReport): string {
  const scenarios = report.scenarios.map((scenario) => ({
    ...scenario,
    // CI systems merge the cases that share a class and a name, and only the file is sure to differ.
    classname: relative('.', scenario.file).replaceAll(sep, '/'),
    output: warningLines(scenario).join('\n'),
    message: [repeatsText(scenario), scenario.failure?.message].filter(Boolean).join(': '),
    details: scenario.failure && failureText(scenario.failure),
  }));
  return render(TEMPLATE, { ...report, scenarios });
}
