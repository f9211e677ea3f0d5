"""The words that agents write in place of a template's English ones, as verbose patterns for any case.

They make a reading sure at first sight. A word that is not here is read by the structure around it.
"""

REQUIREMENT = r"""
    requirements? | 要件 | 需求 | 요구[ ]?사항
    | requisitos? | requerimi?entos? | exigences? | anforderung(?:en)? | требовани[еяй]
"""
REQUIREMENT_WORD = rf"(?: {REQUIREMENT} | req(?:u[a-z]*m[a-z]*|s)? )"
"""With its abbreviations and misspellings."""
ACCEPTANCE_CRITERIA = r"""
    acceptance[ ]criteria | 受(?:け)?入れ?(?:基準|条件) | 验收(?:标准|条件)? | 驗收標準
    | (?:인수|승인|수용)[ ]?(?:기준|조건)
    | crit[eé]rios[ ]de[ ]ace\w+ | critères[ ]d.acceptation | akzeptanzkriterien | критерии[ ]при[её]мки
"""
STORY = r"""
    (?:user[ ])?stor(?:y|ies) | US-? | 用[户戶]故事 | 使用者故事 | ユーザーストーリー | 사용자[ ]스토리
    | hist[oó]ria[ ]d[eo][ ]usu[aá]rio | пользовательская[ ]история
"""
TASK = r"(?:sub-?)?tasks? | タスク | 任[务務] | 작업 | 태스크 | tare[f]?as? | tâches? | aufgaben? | задач[аи]"
DEPENDS = r"""
    depends(?:\s++on)? | dependenc(?:y|ies) | deps? | blocked\s++by | prerequisites?
    | depende(?:\s++d[aeo]s?)? | depend[eê]ncias? | dépend(?:\s++de|ances?) | abhängigkeit(?:en)?
    | 依存(?:関係|タスク)? | 依[赖賴](?:于|於|关系|關係|任[务務])? | 의존성? | зависит\s++от | зависимости
"""
MUST = r"MUST | DEBE | DEVE | DOIT | MUSS | ДОЛЖ | 必[须須] | なければならない | 해야"
"""Only in capitals."""
EARS_LINK = r"""
    WHEN | IF | WHILE | THEN | [QC]UANDO | S[EI] | ENQUANTO | MIENTRAS | ENT[ÃA]O | ENTONCES
    | QUAND | LORSQUE | ALORS | WENN | FALLS | DANN | КОГДА | ЕСЛИ | ТОГДА
"""
"""What opens or closes the condition of a criterion. Only in capitals."""
VALIDATES = r"validates? | valid[ae]r? | (?: 验证 | 驗證 | 検証 ) (?! ルール | [规規][则則] )"
REQUIREMENT_SIGNS = "[Rr]eq|REQ|要件|需求|요구|xigence|nforderung|ребовани"
"""A part of each word of `REQUIREMENT`, in the plain syntax that git can search by."""
