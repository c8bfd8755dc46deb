export const panelOf = (page) => page.locator('webmcp-lab-inspector aside');

export const findingsOf = (page, kind) => panelOf(page).locator(`[data-finding="${kind}"]`);

export const pressFindStale = (page) => panelOf(page).getByRole('button', { name: 'Find stale tools' }).click();

/** Returns a list that fills with the page's errors and warnings. */
export function collectComplaints(page) {
  const complaints = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  return complaints;
}
