// Feature: invoice-totals
import { describe, expect, it } from "vitest";
import { amount } from "./amount.js";

describe("amount", () => {
  it("has two decimals (Req 2.1)", () => {
    expect(amount(1050)).toBe("10.50");
  });
});
