/** In a step, "${" would start a reference. */
export const asStepText = (text: string): string => text.replaceAll('${', () => '$${');
