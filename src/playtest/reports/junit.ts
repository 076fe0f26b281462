import type { SuiteReport } from '../results.ts';
import { render } from './templates.ts';
import { failureText, repeatsText } from './text.ts';

const TEMPLATE = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="<%= it.scenarios.length %>" failures="<%= it.failed %>" time="<%= it.durationMs / 1000 %>">
<testsuite name="gabs" tests="<%= it.scenarios.length %>" failures="<%= it.failed %>" errors="0" skipped="<%= it.skipped %>" time="<%= it.durationMs / 1000 %>">
<% for (const scenario of it.scenarios) { %>
<testcase name="<%= scenario.name %>" classname="<%= scenario.game %>" file="<%= scenario.file %>" time="<%= scenario.durationMs / 1000 %>">
<% if (scenario.failure) { %>
<failure type="<%= scenario.failure.code %>" message="<%= scenario.message %>"><%= scenario.details %></failure>
<% } else if (scenario.status === 'skipped') { %>
<skipped message="The run was interrupted."/>
<% } %>
</testcase>
<% } %>
</testsuite>
</testsuites>
`;

export function junitReport(report: SuiteReport): string {
  const scenarios = report.scenarios.map((scenario) => ({
    ...scenario,
    message: [repeatsText(scenario), scenario.failure?.message].filter(Boolean).join(': '),
    details: scenario.failure && failureText(scenario.failure),
  }));
  return render(TEMPLATE, { ...report, scenarios });
}
