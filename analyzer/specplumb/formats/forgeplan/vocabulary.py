"""Forgeplan's own word lists. They are not settings, since the results must equal Forgeplan's."""


def _list(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in text.split(","))


TECHNOLOGIES = _list(
    """react, vue, angular, svelte, next.js, nuxt, gatsby, webpack, vite, tailwind, bootstrap, material-ui,
    express, django, rails, spring, laravel, fastapi, nestjs, flask, gin, actix, axum, rocket, postgresql,
    mysql, mongodb, redis, dynamodb, cassandra, sqlite, elasticsearch, neo4j, cockroachdb, lancedb, aws, gcp,
    azure, cloudflare, vercel, netlify, heroku, digitalocean, fly.io, docker, kubernetes, terraform, ansible,
    helm, nginx, apache, caddy, traefik, jwt, oauth, oauth2, saml, ldap, keycloak, auth0, cognito,
    firebase auth, rest, graphql, grpc, websocket, mqtt, amqp, kafka, rabbitmq, nats"""
)
ADJECTIVES = _list(
    """easy, fast, simple, intuitive, user-friendly, responsive, quick, efficient, robust, scalable, seamless,
    smooth"""
)
QUANTIFIERS = _list("multiple, several, some, many, few, various, number of, a lot, numerous")
FILLERS = _list(
    """the system will allow users to, it is important to note that, in order to, for the purpose of,
    with regard to, at this point in time, it should be noted that, the system shall allow,
    the application will provide, users will be able to, the platform should support, due to the fact that,
    in the event of, in a manner that, on a regular basis, in close proximity to, future plans, past history,
    absolutely essential, completely finish, basic fundamentals, end result, final outcome"""
)
STUBS = _list(
    """Что мы строим и почему это важно, Как проблема влияет на пользователей,
    Что входит в минимально жизнеспособный продукт, Чем наше решение отличается, What we are building and why,
    How the problem affects users, What's in the MVP, How our solution is different, What we're building,
    Vision: What we're building, [Actor] can [capability], <Actor> can <capability>"""
)


def _by_name(sections: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {name: _list(needed) for names, needed in sections.items() for name in _list(names)}


DOMAIN_SECTIONS = _by_name(
    {
        "healthcare, health": "Compliance, Privacy, Audit",
        "fintech, finance": "Compliance, Security, Audit",
        "govtech, government": "Compliance, Accessibility, Security",
        "edtech, education": "Accessibility, Privacy",
        "saas, b2b-saas": "Multi-tenancy, SLA, Security",
    }
)
PROJECT_TYPE_SECTIONS = _by_name(
    {
        "api-backend, api, backend": "API, Authentication, Performance",
        "mobile-app, mobile": "Platforms, Offline, Performance",
        "saas-b2b, saas-b2c, web-app": "Authentication, Performance, Accessibility",
        "cli-tool, cli": "Interface, Error Handling",
        "library, sdk, framework": "API, Compatibility",
    }
)
