"""The words that agents write in place of a template's English ones, as verbose patterns for any case."""

REQUIREMENT = r"""
    requirements? | 要件 | 需求 | 요구[ ]?사항
    | requisitos? | requerimientos? | exigences? | anforderung(?:en)? | требовани[ея]
"""
ACCEPTANCE_CRITERIA = r"""
    acceptance[ ]criteria | 受(?:け)?入れ?(?:基準|条件) | 验收标准 | 驗收標準
    | (?:인수|승인|수용)[ ]?(?:기준|조건)
    | crit[eé]rios[ ]de[ ]ace\w+ | critères[ ]d.acceptation | akzeptanzkriterien | критерии[ ]при[её]мки
"""
STORY = r"""
    (?:user[ ])?stor(?:y|ies) | US-? | 用[户戶]故事 | 使用者故事 | ユーザーストーリー | 사용자[ ]스토리
    | hist[oó]ria[ ]d[eo][ ]usu[aá]rio | пользовательская[ ]история
"""
