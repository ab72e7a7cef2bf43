//! Which handler answers which path and method.

use std::collections::BTreeMap;

use actix_web::http::{Method, header};
use actix_web::{HttpResponse, Resource, Responder, Route, web};

use super::middleware::RouteName;
use super::{Endpoint, docs, mcp, page, route, spec};
use crate::api::Code;

type Routes = Vec<(Method, fn() -> Route)>;

pub(super) fn register(config: &mut web::ServiceConfig, endpoints: &'static [Endpoint]) {
    let mut paths = BTreeMap::<&'static str, Routes>::from([
        ("/", vec![(Method::GET, (|| route(page::index)) as _)]),
        ("/page/{file:.+}", vec![(Method::GET, (|| route(page::file)) as _)]),
        ("/docs", vec![(Method::GET, (|| route(docs::index)) as _)]),
        ("/docs/{file}", vec![(Method::GET, (|| route(docs::file)) as _)]),
        ("/openapi.json", vec![(Method::GET, (|| route(spec::serve)) as _)]),
        ("/mcp", vec![(Method::POST, (|| route(mcp::exchange)) as _)]),
    ]);
    for endpoint in endpoints {
        let routes = paths.entry(&endpoint.path).or_default();
        routes.extend(endpoint.method.to_uppercase().parse().map(|method| (method, endpoint.route)));
        routes.extend(endpoint.has_get_form.then_some((Method::GET, endpoint.route)));
    }
    // The router tries each path in turn, and one with parameters takes a regular expression, so those go last.
    let (plain, with_parameters): (Vec<_>, Vec<_>) = paths.into_iter().partition(|(path, _)| !path.contains('{'));
    for (path, routes) in plain.iter().chain(&with_parameters) {
        config.service(resource(path, path, routes.clone()));
    }
    // A slash at the end is forgiven, but not after a parameter: there it may stand for an id that came out empty, and
    // deleting one game must not become deleting them all.
    for (path, routes) in plain {
        config.service(resource(&format!("{path}/"), path, routes));
    }
}

fn resource(pattern: &str, path: &'static str, mut routes: Routes) -> Resource {
    routes.extend(routes.iter().find(|(method, _)| method == Method::GET).map(|&(_, route)| (Method::HEAD, route)));
    let allowed = routes.iter().map(|(method, _)| method.as_str()).collect::<Vec<_>>().join(", ");
    let refuse = move || {
        let problem = Code::MethodNotAllowed.because(format!("{path} takes {allowed}"));
        std::future::ready(
            HttpResponse::from_error(problem).customize().insert_header((header::ALLOW, allowed.clone())),
        )
    };
    let resource = web::resource(pattern).app_data(RouteName(path)).default_service(web::to(refuse));
    routes.into_iter().fold(resource, |resource, (method, route)| resource.route(route().method(method)))
}
