// Without a validator, the viewer sends the description to no other site.
SwaggerUIBundle({ url: "openapi.json", domNode: document.body.appendChild(document.createElement("main")), validatorUrl: null });
