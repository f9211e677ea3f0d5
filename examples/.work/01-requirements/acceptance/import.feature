Feature: Bank import

  @TSK-101-01 @FR-001
  Scenario: A first statement
    Given an empty ledger
    When a statement with 3 transactions is uploaded
    Then the ledger has 3 entries

  @TSK-101-02 @FR-002
  Scenario: The same statement again
    Given a statement that was imported yesterday
    When it is uploaded again
    Then the ledger is unchanged
