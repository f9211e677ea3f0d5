// Feature: invoice-totals, Requirements 2.1
export const amount = (cents) => (cents / 100).toFixed(2);
